; The installer, for NSIS 3. installers.py defines VERSION, APP, ICON, KILOBYTES, COMPRESSOR and OUT.
; Libraries are in $LOCALAPPDATA\LexDesk, which neither installing nor removing touches.

; Debian's NSIS can make a 64-bit installer, which Wine runs without its 32-bit half.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
    Target amd64-unicode
!else
    Unicode true
!endif
SetCompressor /SOLID ${COMPRESSOR}

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\LexDesk"

Name LexDesk
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\LexDesk"
RequestExecutionLevel user
ManifestDPIAware true
BrandingText "LexDesk ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs LexDesk ${VERSION} for you alone. It needs no administrator and no \
    network.$\r$\n$\r$\nAny libraries that you already have are kept."
!define MUI_FINISHPAGE_RUN "$INSTDIR\lexdeskw.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Open LexDesk"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the LexDesk program. Your libraries and contracts are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "LexDesk is running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            Abort "LexDesk is running, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

; By name, since someone may have saved their own files in the folder.
!macro RemoveProgram
    !insertmacro WaitUntilClosed lexdeskw.exe
    !insertmacro WaitUntilClosed lexdesk.exe
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\lexdesk.exe"
    Delete "$INSTDIR\lexdeskw.exe"
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "LexDesk needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveProgram ; a model left by an earlier version would count as one of this version's
    SetOutPath "$INSTDIR"
    File /r "${APP}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\LexDesk.lnk" "$INSTDIR\lexdeskw.exe"

    WriteRegStr HKCU "${LISTING}" DisplayName LexDesk
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\lexdeskw.exe"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1

    ; "Open with", leaving the user's PDF viewer as the default.
    WriteRegStr HKCU "${CLASSES}\LexDesk.File" "" "LexDesk file"
    WriteRegStr HKCU "${CLASSES}\LexDesk.File\shell\open" FriendlyAppName LexDesk
    WriteRegStr HKCU "${CLASSES}\LexDesk.File\shell\open\command" "" '"$INSTDIR\lexdeskw.exe" "%1"'
    WriteRegStr HKCU "${CLASSES}\.pdf\OpenWithProgids" LexDesk.File ""
    WriteRegStr HKCU "${CLASSES}\.docx\OpenWithProgids" LexDesk.File ""
    WriteRegStr HKCU "${CLASSES}\.lexdesk" "" LexDesk.File
    !insertmacro AnnounceFileTypes
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\LexDesk.lnk"

    DeleteRegKey HKCU "${LISTING}"
    DeleteRegKey HKCU "${CLASSES}\LexDesk.File"
    DeleteRegValue HKCU "${CLASSES}\.pdf\OpenWithProgids" LexDesk.File
    DeleteRegValue HKCU "${CLASSES}\.docx\OpenWithProgids" LexDesk.File
    DeleteRegKey HKCU "${CLASSES}\.lexdesk"
    !insertmacro AnnounceFileTypes
SectionEnd

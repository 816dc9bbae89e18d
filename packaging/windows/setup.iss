; Inno Setup 6.3 or later. installers.py defines Version, App and Icon.
; Libraries are in {localappdata}\LexDesk, which neither installing nor removing touches.

[Setup]
AppId=LexDesk
AppName=LexDesk
AppVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\LexDesk
DisableDirPage=yes
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\lexdeskw.exe
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; A model left by an earlier version would count as one of this version's.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#App}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\LexDesk"; Filename: "{app}\lexdeskw.exe"

[Registry]
; "Open with", leaving the user's PDF viewer as the default.
Root: HKA; Subkey: "Software\Classes\LexDesk.File"; ValueType: string; ValueData: "LexDesk file"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\LexDesk.File\shell\open"; ValueType: string; ValueName: "FriendlyAppName"; ValueData: "LexDesk"
Root: HKA; Subkey: "Software\Classes\LexDesk.File\shell\open\command"; ValueType: string; ValueData: """{app}\lexdeskw.exe"" ""%1"""
Root: HKA; Subkey: "Software\Classes\.pdf\OpenWithProgids"; ValueType: string; ValueName: "LexDesk.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.docx\OpenWithProgids"; ValueType: string; ValueName: "LexDesk.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.lexdesk"; ValueType: string; ValueData: "LexDesk.File"; Flags: uninsdeletekey

[Run]
Filename: "{app}\lexdeskw.exe"; Description: "Open LexDesk"; Flags: nowait postinstall skipifsilent

@echo off
rem Windows' form of set-up: installs the Python packages that a checkout lacks, in .venv. "dev" adds the tests' own.
setlocal
cd /d "%~dp0.."
set project=.
set stamp=.venv\installed-app
if "%~1"=="dev" (
    set project=.[dev]
    set stamp=.venv\installed-dev
)
set python=py
py -V >nul 2>&1 || set python=python

%python% -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:]))" pyproject.toml %stamp% 2>nul
if %errorlevel% equ 0 exit /b 0
%python% -m venv .venv
if %errorlevel% neq 0 exit /b 1
.venv\Scripts\python -m pip install --quiet --editable "%project%"
if %errorlevel% neq 0 exit /b 1
copy /y pyproject.toml %stamp% >nul

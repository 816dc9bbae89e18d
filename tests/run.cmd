@echo off
rem Windows' form of run: runs the tests, installing first whatever is missing. Arguments go to pytest.
setlocal
cd /d "%~dp0.."
call packaging\set-up.cmd dev
if %errorlevel% neq 0 exit /b 1
.venv\Scripts\python -m pytest %*

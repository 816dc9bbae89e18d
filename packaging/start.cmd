@echo off
rem Windows' form of start: runs LexDesk from a checkout, installing first whatever is missing.
call "%~dp0set-up.cmd" 1>&2
if %errorlevel% neq 0 exit /b 1
"%~dp0..\.venv\Scripts\python" -m lexdesk %*

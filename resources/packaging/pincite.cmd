@echo off
rem The command line of the installed app: the app's own binary, run as Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Pincite.exe" "%~dp0..\app.asar\out\cli\pincite.js" %*
exit /b %errorlevel%

@echo off
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Afterimage.exe" "%~dp0..\resources\app.asar\bin\afterimage.js" %*

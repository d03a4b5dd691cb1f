@echo off
rem Sets up whatever is missing, and then:
rem   run [ARGS]           opens the window, or runs "amr ARGS"
rem   run test             runs the tests
rem   run build windows    builds the installer into dist\
setlocal
set "ROOT=%~dp0."
set "UV=%ROOT%\.tools\Scripts\uv.exe"
if exist "%UV%" goto ready

echo Setting up Python. This takes a minute, once. 1>&2
py -3 -m venv "%ROOT%\.tools" 2>nul
if errorlevel 1 python -m venv "%ROOT%\.tools"
if errorlevel 1 goto no_python
"%ROOT%\.tools\Scripts\python.exe" -m pip install --quiet uv
if errorlevel 1 exit /b 2

:ready
if "%~1"=="test" goto test
if "%~1"=="build" goto build
"%UV%" run --project "%ROOT%" --frozen --no-dev --quiet amr %*
exit /b %errorlevel%

:test
"%UV%" run --directory "%ROOT%" --frozen --quiet pytest %2 %3 %4 %5 %6 %7 %8 %9
exit /b %errorlevel%

:build
"%UV%" run --directory "%ROOT%" --frozen --no-dev --quiet python -m installer %2 %3
exit /b %errorlevel%

:no_python
echo Python was not found. Install Python 3.11 or later from python.org, and try again. 1>&2
exit /b 2

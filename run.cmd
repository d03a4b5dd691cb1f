@echo off
rem Sets up whatever is missing. "run test" runs the tests; "run [ARGS]" runs amr.
setlocal
set "ROOT=%~dp0."
set "UV=%ROOT%\.tools\Scripts\uv.exe"
if not exist "%UV%" (
    py -3 -m venv "%ROOT%\.tools" || python -m venv "%ROOT%\.tools" || exit /b 2
    "%ROOT%\.tools\Scripts\pip.exe" install --quiet uv || exit /b 2
)
if "%~1"=="test" goto test
"%UV%" run --project "%ROOT%" --frozen --no-dev --quiet amr %*
exit /b
:test
"%UV%" run --directory "%ROOT%" --frozen --quiet pytest

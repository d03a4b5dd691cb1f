; windows.py defines VERSION, PROGRAM, ICON, OUTPUT and COMPRESSOR.
!ifndef NSIS_WIN32_MAKENSIS
  Target amd64-unicode  ; 64-bit wine runs no other, but NSIS for Windows has only 32-bit parts
!endif
SetCompressor ${COMPRESSOR}
ManifestDPIAware true
RequestExecutionLevel admin

!include FileFunc.nsh
!include MUI2.nsh

!define NAME "AMR Desktop"
!define WINDOW "$INSTDIR\${NAME}.exe"
!define AUTOSTART "$SMSTARTUP\${NAME}.lnk"
!define DATA "$APPDATA\${NAME}"  ; for all users, this is in %ProgramData%
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$PROGRAMFILES64\${NAME}"
BrandingText "${NAME} ${VERSION}"
AllowSkipFiles off

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_UNCONFIRMPAGE_TEXT_TOP "The program will be removed. Products, recordings and history stay in ${DATA}."
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro ForTheWholeMachine
  SetShellVarContext all
  SetRegView 64
!macroend

!macro GiveUp
  SetErrorLevel 2
  Abort
!macroend

; A running program cannot be opened for writing. Ending it could cost a unit its result.
!macro RequireClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Close it, in every login, and try again." /SD IDCANCEL IDRETRY`
      !insertmacro GiveUp
    ${EndIf}
  ${Loop}
!macroend

; Only by name, since the folder that was chosen may hold other things.
!macro RemoveProgram
  !insertmacro RequireClosed "${WINDOW}"
  !insertmacro RequireClosed "$INSTDIR\amr.exe"
  ${If} ${FileExists} "${WINDOW}"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\amr.exe"
    Delete "${WINDOW}"
  ${EndIf}
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "${AUTOSTART}"
!macroend

Section "${NAME}"
  SectionIn RO
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${WINDOW}"

  WriteRegStr HKLM "${KEY}" DisplayName "${NAME}"
  WriteRegStr HKLM "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKLM "${KEY}" DisplayIcon "${WINDOW}"
  WriteRegStr HKLM "${KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKLM "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKLM "${KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKLM "${KEY}" NoModify 1
  WriteRegDWORD HKLM "${KEY}" NoRepair 1

  ; In %ProgramData% only a file's maker may change it. The SID is "Users" in any language.
  CreateDirectory "${DATA}"
  nsExec::ExecToLog '"$SYSDIR\icacls.exe" "${DATA}" /grant *S-1-5-32-545:(OI)(CI)M /L'
  Pop $0
  ${If} $0 != 0
    MessageBox MB_ICONSTOP "${DATA} could not be shared between logins. Give the group Users the right to modify it." /SD IDOK
    !insertmacro GiveUp
  ${EndIf}
SectionEnd

Section /o "Start at log-in" StartAtLogin
  CreateShortcut "${AUTOSTART}" "${WINDOW}"
SectionEnd

Function .onInit
  !insertmacro ForTheWholeMachine
  ; An upgrade keeps the earlier choices, unless /D= or /AUTOSTART= says otherwise.
  ReadRegStr $0 HKLM "${KEY}" InstallLocation
  ${If} $0 != ""
  ${AndIf} $INSTDIR == "$PROGRAMFILES64\${NAME}"
    StrCpy $INSTDIR $0
  ${EndIf}
  ${GetParameters} $0
  ${GetOptions} $0 "/AUTOSTART=" $1
  ${If} $1 == ""
  ${AndIf} ${FileExists} "${AUTOSTART}"
  ${OrIf} $1 == "yes"
    !insertmacro SelectSection ${StartAtLogin}
  ${EndIf}
FunctionEnd

Function un.onInit
  !insertmacro ForTheWholeMachine
FunctionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKLM "${KEY}"
SectionEnd

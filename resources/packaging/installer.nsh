; electron-builder's own file associations would make Pincite the default. These only add it to "Open with".
; The build defines eachExtension before this file.
!include WinMessages.nsh

!define PROGID "Pincite.Document"

!macro offerFor EXTENSION
  WriteRegStr SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "${PROGID}" ""
!macroend

!macro withdrawFrom EXTENSION
  DeleteRegValue SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "${PROGID}"
!macroend

!macro changePath ACTION
  nsExec::Exec '"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -ExecutionPolicy Bypass -File "$INSTDIR\resources\user-path.ps1" ${ACTION}'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=5000
!macroend

!macro customInstall
  WriteRegStr SHELL_CONTEXT "Software\Classes\${PROGID}" "" "Document"
  WriteRegStr SHELL_CONTEXT "Software\Classes\${PROGID}\shell\open\command" "" '"$INSTDIR\Pincite.exe" "%1"'
  !insertmacro eachExtension offerFor
  !insertmacro changePath add
!macroend

!macro customUnInstall
  !insertmacro changePath remove
  !insertmacro eachExtension withdrawFrom
  DeleteRegKey SHELL_CONTEXT "Software\Classes\${PROGID}"
!macroend

; Installs for one user, so it needs no administrator. The script "windows" defines VERSION, FILES, LICENCES and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
; The two programs are nearly the same, so a dictionary that holds one makes the other almost free.
SetCompressorDictSize 48

!include FileFunc.nsh
!include MUI2.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\OffsetLab"

Name "Offset Lab"
BrandingText "Offset Lab ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Offset Lab"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey FileDescription "Offset Lab Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See the folder licences"
VIAddVersionKey ProductName "Offset Lab"

!define MUI_ICON "../../resources/desktop/offsetlab.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Offset Lab.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Offset Lab will be removed from this folder. Your scenes, progress and preferences stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Skipping a program that is still open would leave two versions side by side.
AllowSkipFiles off

Section
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Offset Lab.lnk" "$INSTDIR\Offset Lab.exe"

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Offset Lab"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\Offset Lab.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "Offset Lab"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    ${GetSize} "$INSTDIR" "/M=*.exe /S=0K /G=0" $0 $1 $2
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

; Each file goes by its name, since people keep their own beside a program.
Section Uninstall
    retry:
    ClearErrors
    Delete "$INSTDIR\Offset Lab.exe"
    Delete "$INSTDIR\offsetlab.exe"
    IfErrors 0 closed
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Offset Lab is still open. Close it, and then press Retry." /SD IDCANCEL IDRETRY retry
    Abort

    closed:
    !include "${LICENCES}"
    RMDir "$INSTDIR\licences"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Offset Lab.lnk"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd

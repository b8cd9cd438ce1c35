# Adds the folder of the pincite command to the user's PATH, or takes it out.
# NSIS would cut a long PATH short, and .NET's own setter would expand the variables in it.
param([ValidateSet('add', 'remove')] $Action)

$folder = Join-Path $PSScriptRoot 'bin'
$key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
$entries = @($key.GetValue('Path', '', 'DoNotExpandEnvironmentNames') -split ';' | Where-Object { $_ -and $_ -ne $folder })
if ($Action -eq 'add') { $entries += $folder }
$key.SetValue('Path', ($entries -join ';'), 'ExpandString')

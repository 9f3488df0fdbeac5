<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <!-- The SDK's own version is the only one that needs no download. -->
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <UseAppHost>false</UseAppHost>
    <ImplicitUsings>enable</ImplicitUsings>
    <!-- These shorten the build and each start. -->
    <RunAnalyzers>false</RunAnalyzers>
    <InvariantGlobalization>true</InvariantGlobalization>
  </PropertyGroup>
</Project>

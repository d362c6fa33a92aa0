@echo off
rem Runs the keepsake command from this checkout, and builds it first if its sources have changed.
rem JAVA_HOME chooses the Java, and JAVA_OPTS gives it options such as -Xmx4g.
setlocal EnableExtensions DisableDelayedExpansion
set "keepsake_root=%~dp0"
set "keepsake_target=%keepsake_root%tools\target"
set "keepsake_jar=%keepsake_target%\keepsake.jar"
rem Lists the sources that the jar was built from. A build that did not finish leaves none.
set "keepsake_built=%keepsake_target%\keepsake.sources"
set "keepsake_scratch=%TEMP%\keepsake-%RANDOM%-%TIME::=%.txt"

set "keepsake_java=java.exe"
if defined JAVA_HOME set "keepsake_java=%JAVA_HOME:"=%\bin\java.exe"
"%keepsake_java%" -version >"%keepsake_scratch%" 2>&1
rem The line reads: openjdk version "17.0.15" 2025-04-15
set "keepsake_version=0"
for /f "usebackq tokens=2,3 delims=.-+ " %%A in ("%keepsake_scratch%") do if "%%A"=="version" set keepsake_version=%%B
set "keepsake_version=%keepsake_version:"=%"
if %keepsake_version% LSS 17 goto no_java

call :list_sources >"%keepsake_scratch%"
if not exist "%keepsake_jar%" goto build
if not exist "%keepsake_built%" goto build
fc /b "%keepsake_scratch%" "%keepsake_built%" >nul 2>&1
if not errorlevel 1 goto run

:build
echo Building keepsake...>&2
if not exist "%keepsake_target%" mkdir "%keepsake_target%"
if exist "%keepsake_built%" del "%keepsake_built%"
pushd "%keepsake_root%"
call mvn -B -q -Dquick -Dmaven.test.skip package -pl tools -am <nul >"tools\target\build.log" 2>&1
set "keepsake_status=%ERRORLEVEL%"
popd
if not "%keepsake_status%"=="0" goto not_built
copy /y "%keepsake_scratch%" "%keepsake_built%" >nul

:run
del "%keepsake_scratch%"
set "keepsake_options=-Dfile.encoding=UTF-8 -XX:-UsePerfData -Xlog:disable"
if %keepsake_version% GEQ 23 set "keepsake_options=%keepsake_options% --sun-misc-unsafe-memory-access=allow"
"%keepsake_java%" %keepsake_options% %JAVA_OPTS% -jar "%keepsake_jar%" %*
exit /b %ERRORLEVEL%

rem Prints the date, size and name of each source. Batch files cannot compare dates.
:list_sources
pushd "%keepsake_root%"
for %%F in (pom.xml) do echo %%~tF %%~zF %%F
for /d %%M in (*) do if exist "%%M\src\main" call :list_module "%%M"
popd
exit /b

:list_module
for %%F in ("%~1\pom.xml") do echo %%~tF %%~zF %%F
pushd "%~1\src\main"
for /r %%F in (*) do echo %%~tF %%~zF %%F
popd
exit /b

:no_java
echo Keepsake needs Java 17 or later, and "%keepsake_java%" is older or does not start.>&2
echo Install a JDK of version 17 or later, or point JAVA_HOME at one.>&2
goto fail

:not_built
type "%keepsake_target%\build.log" >&2
echo Keepsake could not be built. That needs Maven 3.8 or later, whose output is above.>&2

:fail
del "%keepsake_scratch%"
exit /b 1

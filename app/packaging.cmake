# What a freedesktop.org desktop needs beside the program, and the Debian package.
if(NOT UNIX OR APPLE)
    return()
endif()

set(desktop_files ${PROJECT_SOURCE_DIR}/resources/desktop)
set(generated ${PROJECT_BINARY_DIR}/packaging)
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/offsetlab)

# CMake's own compression stamps the time into the file, which Debian forbids.
find_program(GZIP_PROGRAM gzip REQUIRED)
function(compress file)
    execute_process(COMMAND ${GZIP_PROGRAM} -9 -n -c ${file} OUTPUT_FILE ${file}.gz COMMAND_ERROR_IS_FATAL ANY)
endfunction()

configure_file(${desktop_files}/offsetlab.1.in ${generated}/offsetlab.1 @ONLY)
compress(${generated}/offsetlab.1)

install(FILES ${desktop_files}/offsetlab.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
install(FILES ${desktop_files}/offsetlab.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
install(FILES ${generated}/offsetlab.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${desktop_files}/copyright DESTINATION ${doc_dir})
foreach(typeface IN ITEMS inter dejavu-core)
    install(FILES /usr/share/doc/fonts-${typeface}/copyright DESTINATION ${doc_dir} RENAME copyright-${typeface} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME offsetlab)
set(CPACK_PACKAGE_CONTACT "Offset Lab <offsetlab@offsetlab.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "classroom simulator for Kafka offsets")
set(CPACK_PACKAGE_DESCRIPTION
"Offset Lab shows records arriving in partition logs, consumer groups moving
their bookmarks, lag growing and retention deleting. Crash a consumer to see
duplicates, or drag a bookmark back to replay.

It comes with lessons, challenges and worksheets, and needs no broker.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its platform plugins at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS qt6-qpa-plugins)
# Without it the program falls back on XWayland.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS qt6-wayland)

# Debian requires a changelog in every package.
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${generated}/changelog "offsetlab (${PROJECT_VERSION}) unstable; urgency=medium

  * Version ${PROJECT_VERSION}. The changes are in the source's git history.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
compress(${generated}/changelog)
install(FILES ${generated}/changelog.gz DESTINATION ${doc_dir})

include(CPack)

# A Windows program either has a console or has none, so there are two: one for the icon, and one for a terminal.
enable_language(RC)
set(desktop_files ${PROJECT_SOURCE_DIR}/resources/desktop)
configure_file(${desktop_files}/offsetlab.rc.in offsetlab.rc @ONLY)
qt_add_resources(offsetlab_commands platform PREFIX /qt/etc BASE ${desktop_files} FILES ${desktop_files}/qt.conf)

foreach(program IN ITEMS offsetlab offsetlab_window)
    offsetlab_program(${program} desktop/show_window.cpp ${CMAKE_CURRENT_BINARY_DIR}/offsetlab.rc)
    qt_import_plugins(${program} INCLUDE Qt6::QOffscreenIntegrationPlugin EXCLUDE_BY_TYPE imageformats iconengines styles)
    # As much stack as on Linux, where the limits on a file's nesting were tried.
    target_link_options(${program} PRIVATE $<$<BOOL:${MINGW}>:LINKER:--stack,8388608>)
endforeach()
set_target_properties(offsetlab_window PROPERTIES WIN32_EXECUTABLE ON OUTPUT_NAME "Offset Lab")
install(TARGETS offsetlab offsetlab_window)

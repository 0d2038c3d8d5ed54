add_executable(offsetlab
    command_line.cpp
    commands.cpp
    commands_writing.cpp
    complaints.cpp
    main.cpp
    output.cpp
    progress_line.cpp
    text_report.cpp
)
target_link_libraries(offsetlab PRIVATE offsetlab_ui)
target_compile_definitions(offsetlab PRIVATE OFFSETLAB_VERSION="${PROJECT_VERSION}")
set_target_properties(offsetlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

install(TARGETS offsetlab)

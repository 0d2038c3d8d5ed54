if(OFFSETLAB_SANITIZERS)
    # The window spends its time in Qt and the core, so optimising it would only lengthen the build.
    add_compile_options(-O0)
endif()

find_package(GIF 5 REQUIRED)

offsetlab_layer(text PUBLIC core_course core_importing core_tools)
offsetlab_layer(kit PUBLIC ui_text)
offsetlab_layer(host PUBLIC ui_kit)
offsetlab_layer(session PUBLIC ui_host)
if(OFFSETLAB_REAL_CLIENTS)
    offsetlab_layer(server PUBLIC ui_session core_gateway)
    target_link_libraries(ui_server PUBLIC Qt6::Network)
endif()
offsetlab_layer(stage PUBLIC ui_session)
offsetlab_layer(charts PUBLIC ui_session)
offsetlab_layer(cards PUBLIC ui_session)
offsetlab_layer(tables PUBLIC ui_session)
offsetlab_layer(dialogs PUBLIC ui_session)
offsetlab_layer(transport PUBLIC ui_session)
offsetlab_layer(workspace PUBLIC ui_stage ui_charts ui_cards ui_tables ui_dialogs ui_transport)
offsetlab_layer(documents PUBLIC ui_session)
offsetlab_layer(export PUBLIC ui_documents ui_workspace)
offsetlab_layer(course PUBLIC ui_export)
offsetlab_layer(what_if PUBLIC ui_documents ui_workspace)
offsetlab_layer(classwork PUBLIC ui_course)
offsetlab_layer(authoring PUBLIC ui_course)
offsetlab_layer(shell PUBLIC ui_classwork ui_authoring ui_what_if)
offsetlab_layer(browser PUBLIC ui_shell)

target_link_libraries(ui_text PUBLIC Qt6::Gui)
target_link_libraries(ui_kit PUBLIC Qt6::Widgets)
target_link_libraries(ui_charts PUBLIC Qt6::Charts)
target_link_libraries(ui_export PRIVATE Qt6::Svg GIF::GIF)

file(GLOB_RECURSE scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.toml
    ${PROJECT_SOURCE_DIR}/resources/lab/starter/*)
qt_add_resources(ui_text scenarios
    BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${scenes} ${PROJECT_SOURCE_DIR}/resources/glossary.md
    PREFIX /
)

include(typefaces.cmake)

# Where moc's code moves an empty Reply, GCC 16 warns of the alternatives that the variant does not hold.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/ui_workspace_autogen/mocs_compilation.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

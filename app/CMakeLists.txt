file(GLOB sources CONFIGURE_DEPENDS *.h *.cpp)
add_executable(offsetlab ${sources})
offsetlab_uses(offsetlab app PUBLIC ui_shell)
target_compile_definitions(offsetlab PRIVATE OFFSETLAB_VERSION="${PROJECT_VERSION}")
set_target_properties(offsetlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

install(TARGETS offsetlab)

offsetlab_add_test(command_line Qt6::Gui)
target_compile_definitions(tst_command_line PRIVATE OFFSETLAB_PROGRAM="$<TARGET_FILE:offsetlab>")

offsetlab_program(offsetlab web/show_window.cpp)
set(bridge ${CMAKE_CURRENT_LIST_DIR}/bridge.js)
set_target_properties(offsetlab PROPERTIES
    QT_WASM_EXPORT_NAME createProgram
    QT_WASM_EXTRA_EXPORTED_METHODS ccall
    QT_WASM_INITIAL_MEMORY 128MB
    LINK_DEPENDS ${bridge}
)
target_link_options(offsetlab PRIVATE
    --js-library=${bridge} -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
    -sEXPORTED_FUNCTIONS=_main,_offsetlabCallProgram,__embind_initialize_bindings
)
qt_import_plugins(offsetlab EXCLUDE_BY_TYPE imageformats iconengines)

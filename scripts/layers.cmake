# offsetlab_layer(NAME [PUBLIC LAYER...] [PRIVATE LAYER...] [INTERNAL HEADER...]) makes the folder NAME the library
# core_NAME or ui_NAME. It can use only layers that are declared already, so there can be no cycle. As with any
# library, a PUBLIC layer is passed on to its users, and a PRIVATE one is for its sources and INTERNAL headers alone.
function(offsetlab_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;INTERNAL")
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    string(REPLACE / _ target ${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.h ${name}/*.cpp)
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    list(TRANSFORM arg_INTERNAL PREPEND ${folder}/)
    set_property(GLOBAL APPEND PROPERTY OFFSETLAB_INTERNAL ${arg_INTERNAL})
    offsetlab_uses(${target} ${folder} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# offsetlab_uses(TARGET FOLDER [PUBLIC LAYER...] [PRIVATE LAYER...]) links those layers, and fails the build if the
# folder includes any other.
function(offsetlab_uses target folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "PUBLIC;PRIVATE")
    foreach(scope IN ITEMS PUBLIC PRIVATE)
        set(${scope}_folders "")
        foreach(layer IN LISTS arg_${scope})
            get_target_property(passed_on ${layer} OFFSETLAB_FOLDERS)
            list(APPEND ${scope}_folders ${passed_on})
            target_link_libraries(${target} ${scope} ${layer})
        endforeach()
        list(REMOVE_DUPLICATES ${scope}_folders)
    endforeach()
    set_property(TARGET ${target} PROPERTY OFFSETLAB_FOLDERS ${folder} ${PUBLIC_folders})

    get_property(internal GLOBAL PROPERTY OFFSETLAB_INTERNAL)
    get_target_property(sources ${target} SOURCES)
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.checked)
    add_custom_command(OUTPUT ${stamp}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DFOR_ALL=${PUBLIC_folders}" "-DFOR_SOURCES=${PRIVATE_folders}"
                "-DINTERNAL=${internal}" -P scripts/check_includes.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/scripts/check_includes.cmake
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMENT "Checking what ${folder} includes"
        VERBATIM
    )
    # A target of its own: as a source it would make each layer wait for those below it to be built.
    add_custom_target(${target}_includes DEPENDS ${stamp})
    add_dependencies(${target} ${target}_includes)
endfunction()

add_library(offsetlab_classroom STATIC classroom.cpp student.cpp)
target_link_libraries(offsetlab_classroom PUBLIC offsetlab_ui Qt6::Test)
target_compile_options(offsetlab_classroom PRIVATE ${unoptimised})

target_precompile_headers(offsetlab_classroom PRIVATE classroom.h)

foreach(name IN ITEMS
    access admin builder challenges consumers drag export files glossary lag_chart lessons monkey narration
    opening_scene progress scrubbing stage tabs traps what_if window
)
    offsetlab_add_test(${name} offsetlab_classroom)
    target_precompile_headers(tst_${name} REUSE_FROM offsetlab_classroom)
endforeach()

add_library(offsetlab_classroom STATIC classroom.cpp)
target_link_libraries(offsetlab_classroom PUBLIC offsetlab_ui Qt6::Test)

foreach(name IN ITEMS consumers drag lag_chart narration opening_scene stage window)
    offsetlab_add_test(${name} offsetlab_classroom)
endforeach()

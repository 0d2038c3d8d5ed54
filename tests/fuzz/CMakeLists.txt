# Always compiled, so that they cannot rot. scripts/fuzz links and runs them.
foreach(name IN ITEMS course_file gateway)
    add_library(fuzz_${name}_target OBJECT fuzz_${name}.cpp)
    target_link_libraries(fuzz_${name}_target PUBLIC offsetlab_core_test_support)
    if(OFFSETLAB_SANITIZERS MATCHES fuzzer)
        add_executable(fuzz_${name})
        target_link_libraries(fuzz_${name} PRIVATE fuzz_${name}_target -fsanitize=fuzzer)
    endif()
endforeach()

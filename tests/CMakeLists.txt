# Each <layer>/…/<subject>_test.cpp is a program and a CTest test named <layer>_…_<subject>.

function(add_support name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(${name} STATIC ${sources})
    compile_by_folder(${name})
    target_compile_options(${name} PUBLIC -O0)
    target_compile_definitions(${name} PUBLIC
        STARWRIGHT_SOURCE_DIR="${CMAKE_SOURCE_DIR}" STARWRIGHT_BINARY_DIR="${CMAKE_BINARY_DIR}")
endfunction()

function(add_tests layer support)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${layer}/*_test.cpp)
    foreach(file IN LISTS files)
        string(REGEX REPLACE "_test\\.cpp$" "" name "${file}")
        string(REPLACE "/" "_" name "${name}")
        add_executable(${name} ${file})
        set_target_properties(${name} PROPERTIES AUTOMOC ON)
        target_link_libraries(${name} PRIVATE ${support})
        target_precompile_headers(${name} REUSE_FROM ${support})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 1500 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

add_support(testsupport support)
expose_headers(testsupport)
target_link_libraries(testsupport PUBLIC engine resources translations Qt6::Test SQLite::SQLite3)
target_link_options(testsupport INTERFACE LINKER:--undefined=leaveTheDesktopsKeychain)
set_source_files_properties(support/workbookfile.cpp PROPERTIES
    INCLUDE_DIRECTORIES $<TARGET_PROPERTY:QuaZip::QuaZip,INTERFACE_INCLUDE_DIRECTORIES>)
target_precompile_headers(testsupport PRIVATE <QTest> ${CORE_HEADERS})

add_support(widgettestsupport support/widgets)
target_link_libraries(widgettestsupport PUBLIC app testsupport)
target_precompile_headers(widgettestsupport PRIVATE <QtWidgets> <QTest> ${CORE_HEADERS})

add_executable(bench_addsource EXCLUDE_FROM_ALL bench/addsource.cpp)
target_link_libraries(bench_addsource PRIVATE engine)
add_executable(bench_diagram EXCLUDE_FROM_ALL bench/diagram.cpp)
target_link_libraries(bench_diagram PRIVATE app)
add_executable(bench_firstpage EXCLUDE_FROM_ALL bench/firstpage.cpp)
target_link_libraries(bench_firstpage PRIVATE app)

add_tests(model testsupport)
add_tests(engine testsupport)
add_tests(ui widgettestsupport)
add_tests(wizards widgettestsupport)
add_tests(app widgettestsupport)
add_dependencies(app_commands_commandline starwright)
add_dependencies(app_commands_verify starwright)
add_dependencies(engine_interference starwright)
add_dependencies(engine_personaldata starwright)

function(add_histories name)
    add_test(NAME reference_${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/reference/soak.py" $<TARGET_FILE:starwright>
        --jobs 1 --failures "${CMAKE_BINARY_DIR}/soak" ${ARGN})
    set_tests_properties(reference_${name} PROPERTIES TIMEOUT 1500 SKIP_RETURN_CODE 77)
endfunction()

add_histories(sqlite --database sqlite --seed 1 --count 30)
add_histories(long_texts --database sqlite --seed 40 --count 1)
add_histories(both --database both --seed 41 --count 9)

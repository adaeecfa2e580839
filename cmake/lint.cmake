# `./dev lint` writes one unity file for each layer and each layer's tests, because clang-tidy spends most of
# its time on Qt's headers. This target is never built: it only puts their flags in compile_commands.json.
add_library(lint OBJECT EXCLUDE_FROM_ALL)
target_include_directories(lint PRIVATE "${CMAKE_BINARY_DIR}/lint/moc")
target_link_libraries(lint PRIVATE widgettestsupport Qt6::Sql QuaZip::QuaZip)

foreach(layer IN ITEMS model engine ui wizards app)
    set(files "${CMAKE_BINARY_DIR}/lint/${layer}.cpp" "${CMAKE_BINARY_DIR}/lint/${layer}-tests.cpp")
    set_source_files_properties(${files} PROPERTIES GENERATED ON)
    target_sources(lint PRIVATE ${files})
    target_compile_definitions(lint PRIVATE $<TARGET_PROPERTY:${layer},COMPILE_DEFINITIONS>)
endforeach()
target_compile_definitions(lint PRIVATE $<TARGET_PROPERTY:starwright,COMPILE_DEFINITIONS>)

add_widget_layer(app)
target_link_libraries(app PUBLIC wizards translations PRIVATE spdlog::spdlog)
target_precompile_headers(app REUSE_FROM ui)

add_executable(starwright main.cpp)
target_compile_definitions(starwright PRIVATE STARWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(starwright PRIVATE app)
set_target_properties(starwright PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

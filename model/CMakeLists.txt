add_layer(model)
target_link_libraries(model PUBLIC Qt6::Core PRIVATE nlohmann_json::nlohmann_json)
target_precompile_headers(model PRIVATE ${CORE_HEADERS})

add_widget_layer(wizards)
target_link_libraries(wizards PUBLIC ui)
target_precompile_headers(wizards REUSE_FROM ui)

add_widget_layer(ui)
target_link_libraries(ui PUBLIC engine resources Qt6::Concurrent Qt6::Svg Qt6::Widgets)
target_precompile_headers(ui PRIVATE <QtWidgets> ${CORE_HEADERS})

file(GLOB catalogues CONFIGURE_DEPENDS *.ts)

add_resource_library(translations)
qt_add_lrelease(translations TS_FILES ${catalogues} QM_FILES_OUTPUT_VARIABLE compiled OPTIONS -silent)
qt_add_resources(translations catalogues PREFIX /translations BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES ${compiled})

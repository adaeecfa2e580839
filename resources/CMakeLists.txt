find_path(BOOTSTRAP_ICONS database.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED)
file(GLOB icons "${BOOTSTRAP_ICONS}/*.svg")
file(GLOB_RECURSE sample CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" sample/*)

add_resource_library(resources)
qt_add_resources(resources icons PREFIX /icons BASE "${BOOTSTRAP_ICONS}" FILES ${icons})
qt_add_resources(resources sample PREFIX / FILES ${sample})
qt_add_resources(resources notice PREFIX / BASE "${CMAKE_SOURCE_DIR}" FILES "${CMAKE_SOURCE_DIR}/NOTICE")

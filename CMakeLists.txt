cmake_minimum_required(VERSION 3.25)
project(Starwright VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Core LinguistTools Sql Svg Test Widgets)
find_package(absl REQUIRED)
find_package(EXPAT REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(ODBC REQUIRED)
find_package(QuaZip-Qt6 REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.40 REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# Designated initialisers leave out the members that keep their default.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow=local -Werror -Wno-missing-field-initializers)
add_compile_definitions(QT_DISABLE_DEPRECATED_BEFORE=0x060400 QT_NO_FOREACH)

include(cmake/layers.cmake)

add_subdirectory(model)
add_subdirectory(engine)
add_subdirectory(resources)
add_subdirectory(translations)
add_subdirectory(ui)
add_subdirectory(wizards)
add_subdirectory(app)

enable_testing()
add_subdirectory(tests)

include(cmake/lint.cmake)

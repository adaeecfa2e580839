set(CORE_HEADERS
    <QCoreApplication> <QDateTime> <QDir> <QHash> <QMap> <QRegularExpression> <QSet> <QStringList> <QTimeZone>
    <algorithm> <functional> <memory> <mutex> <optional> <variant>)

# Makes the current folder includable as "<folder>/…" by `target` and by those that link to it, and by
# nobody else. An include against the direction of the layers therefore does not compile.
function(expose_headers target)
    get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    set(root "${CMAKE_BINARY_DIR}/include/${target}")
    file(MAKE_DIRECTORY "${root}")
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${folder}" SYMBOLIC)
    target_include_directories(${target} PUBLIC "${root}")
endfunction()

# Has the files of each folder compiled as one, which takes a third of the time: most of it goes to Qt's templates.
function(compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${CMAKE_SOURCE_DIR}")
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# A layer is a static library of all the code in the current folder but main.cpp.
function(add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
    expose_headers(${name})
    compile_by_folder(${name})
endfunction()

# Widget code spends its time in Qt, so it is compiled for a short build.
function(add_widget_layer name)
    add_layer(${name})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    # AUTOMOC looks for new headers only when a CMake file has changed, so this one changes with the glob.
    get_target_property(sources ${name} SOURCES)
    file(CONFIGURE OUTPUT sources.cmake CONTENT "# ${sources}\n")
    include("${CMAKE_CURRENT_BINARY_DIR}/sources.cmake")
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# A library that holds nothing but Qt resources. CMake wants a source file in every library.
function(add_resource_library name)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} STATIC ${name}.cpp)
    target_link_libraries(${name} PRIVATE Qt6::Core)
endfunction()

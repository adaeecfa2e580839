find_library(ODBC_SETUP_LIBRARY odbcinst REQUIRED)
find_library(KEYCHAIN_LIBRARY qt6keychain REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)
find_library(POSTGRES_LIBRARY pq REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)

add_layer(engine)
target_link_libraries(engine
    PUBLIC model
    PRIVATE Qt6::Sql SQLite::SQLite3 ODBC::ODBC absl::flat_hash_map spdlog::spdlog nlohmann_json::nlohmann_json ${CSV_LIBRARY}
        ${KEYCHAIN_LIBRARY} ${ODBC_SETUP_LIBRARY} ${PCRE2_LIBRARY} ${POSTGRES_LIBRARY} OpenSSL::Crypto QuaZip::QuaZip EXPAT::EXPAT)
target_precompile_headers(engine PRIVATE ${CORE_HEADERS})
# The loops over rows live on inlining, which GCC rations by the size of a file and forbids where a symbol could be replaced.
target_compile_options(engine PRIVATE
    $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-fno-semantic-interposition -fno-plt --param=inline-unit-growth=150>)

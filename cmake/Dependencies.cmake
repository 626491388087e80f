# Each library is taken from the system if it is there, and otherwise downloaded at a pinned version.
# Only the parts that are switched on ask for theirs.
include(FetchContent)

find_package(Threads REQUIRED)

# Naming a SOURCE_SUBDIR that has no CMakeLists.txt downloads the headers without adding the
# library's own targets and install rules to the build.
FetchContent_Declare(xsimd
  URL https://github.com/xtensor-stack/xsimd/archive/14.2.0.tar.gz
  URL_HASH SHA256=21e841ab684b05331e81e7f782431753a029ef7b7d9d6d3ddab837e7782a40ee
  SOURCE_SUBDIR include
  FIND_PACKAGE_ARGS 14 CONFIG)
FetchContent_MakeAvailable(xsimd)
if(NOT TARGET xsimd)
  add_library(xsimd INTERFACE IMPORTED)
  target_include_directories(xsimd INTERFACE "${xsimd_SOURCE_DIR}/include")
endif()

# Few systems ship xxHash's CMake package, and its one header is all that is needed.
find_path(PLUMB_XXHASH_INCLUDE xxhash.h)
if(NOT PLUMB_XXHASH_INCLUDE)
  FetchContent_Declare(xxhash
    URL https://github.com/Cyan4973/xxHash/archive/v0.8.3.tar.gz
    URL_HASH SHA256=aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80
    SOURCE_SUBDIR doc)
  FetchContent_MakeAvailable(xxhash)
  set(PLUMB_XXHASH_INCLUDE "${xxhash_SOURCE_DIR}")
endif()
add_library(plumb_xxhash INTERFACE IMPORTED)
target_include_directories(plumb_xxhash INTERFACE "${PLUMB_XXHASH_INCLUDE}")
target_compile_definitions(plumb_xxhash INTERFACE XXH_INLINE_ALL)

# A cross compiler must not see the host's other headers, which lie beside these.
function(plumb_isolate_headers target entry)
  get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
  list(GET folders 0 folder)
  if(EXISTS "${folder}/${entry}")
    file(COPY "${folder}/${entry}" DESTINATION "${PROJECT_BINARY_DIR}/headers")
    set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}/headers")
  endif()
endfunction()

if(CMAKE_CROSSCOMPILING AND PROJECT_IS_TOP_LEVEL)
  plumb_isolate_headers(xsimd xsimd)
  plumb_isolate_headers(plumb_xxhash xxhash.h)
endif()

# EnTT's package refuses a target whose pointers are narrower than the host's.
if(PLUMB_BUILD_SCENE AND EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  find_path(PLUMB_ENTT_INCLUDE entt/entt.hpp)
endif()
if(PLUMB_ENTT_INCLUDE)
  add_library(EnTT::EnTT INTERFACE IMPORTED)
  target_include_directories(EnTT::EnTT INTERFACE "${PLUMB_ENTT_INCLUDE}")
  plumb_isolate_headers(EnTT::EnTT entt)
elseif(PLUMB_BUILD_SCENE)
  # The scene's headers include EnTT's, so a downloaded one is installed with them.
  set(ENTT_INSTALL ${PLUMB_INSTALL})
  FetchContent_Declare(EnTT
    URL https://github.com/skypjack/entt/archive/v3.16.0.tar.gz
    URL_HASH SHA256=7d7b4037b737992342049ffab14f22fa10243e01664f8c3a0657aa247ac52f71
    SYSTEM
    FIND_PACKAGE_ARGS 3.16 CONFIG GLOBAL)
  FetchContent_MakeAvailable(EnTT)
endif()

# conda-forge's UTF8-CPP has its headers and no CMake package.
if(PLUMB_BUILD_SCENE)
  find_path(PLUMB_UTFCPP_INCLUDE utf8/unchecked.h PATH_SUFFIXES utf8cpp)
  if(NOT PLUMB_UTFCPP_INCLUDE)
    FetchContent_Declare(utfcpp
      URL https://github.com/nemtrif/utfcpp/archive/v4.09.tar.gz
      URL_HASH SHA256=0902218f606e942ccc10724df8a988fc993c12da4b3adeace28a7f0211970e08
      SOURCE_SUBDIR source)
    FetchContent_MakeAvailable(utfcpp)
    set(PLUMB_UTFCPP_INCLUDE "${utfcpp_SOURCE_DIR}/source")
  endif()
  add_library(plumb_utfcpp INTERFACE IMPORTED)
  target_include_directories(plumb_utfcpp INTERFACE "${PLUMB_UTFCPP_INCLUDE}")
  if(CMAKE_CROSSCOMPILING AND PROJECT_IS_TOP_LEVEL)
    plumb_isolate_headers(plumb_utfcpp utf8)
  endif()
endif()

if(PLUMB_BUILD_SCENE OR PLUMB_BUILD_BENCH)
  FetchContent_Declare(nlohmann_json
    URL https://github.com/nlohmann/json/releases/download/v3.12.0/json.tar.xz
    URL_HASH SHA256=42f6e95cad6ec532fd372391373363b62a14af6d771056dbfc86160e6dfff7aa
    SYSTEM
    FIND_PACKAGE_ARGS 3.12 CONFIG)
  FetchContent_MakeAvailable(nlohmann_json)
endif()

if(nlohmann_json_FOUND AND CMAKE_CROSSCOMPILING AND PROJECT_IS_TOP_LEVEL)
  plumb_isolate_headers(nlohmann_json::nlohmann_json nlohmann)
endif()

if(PLUMB_BUILD_PROGRAMS OR PLUMB_BUILD_BENCH)
  FetchContent_Declare(CLI11
    URL https://github.com/CLIUtils/CLI11/archive/v2.7.2.tar.gz
    URL_HASH SHA256=46eef3101da70852ec7af026e09d485ccee81813331c8c6052d39344443b83da
    SYSTEM
    FIND_PACKAGE_ARGS 2.4 CONFIG)
  FetchContent_MakeAvailable(CLI11)
endif()

if(PLUMB_BUILD_JOLT OR PLUMB_BUILD_BENCH)
  include(${CMAKE_CURRENT_LIST_DIR}/Jolt.cmake)
endif()

# A cross build runs only the tests that are plain programs.
if(PLUMB_BUILD_TESTS AND NOT CMAKE_CROSSCOMPILING)
  set(INSTALL_GTEST OFF)
  FetchContent_Declare(GTest
    URL https://github.com/google/googletest/archive/refs/tags/v1.18.0.tar.gz
    URL_HASH SHA256=6e3191c1455468b3fc35a417fb565c1c5071aee1b7e7f85e30cf48a98d37d8b5
    SYSTEM
    FIND_PACKAGE_ARGS 1.12 CONFIG)
  FetchContent_MakeAvailable(GTest)
endif()

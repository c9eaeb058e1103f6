# The engine as a static library: add_subdirectory(csrc), then link minesweeper::minesweeper.
cmake_minimum_required(VERSION 3.16)
project(minesweeper LANGUAGES C)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/CMakeFiles/")
add_library(minesweeper STATIC ${sources})
add_library(minesweeper::minesweeper ALIAS minesweeper)
target_include_directories(minesweeper PUBLIC include)
set_target_properties(minesweeper PROPERTIES
  C_STANDARD 11
  C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON)

# The engine as a library. However it is brought in, link minesweeper::minesweeper.
cmake_minimum_required(VERSION 3.16)

file(STRINGS include/minesweeper.h version REGEX "^#define MS_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version "." version)
project(minesweeper VERSION ${version} LANGUAGES C)

# Inside another project it is static, whatever that project's BUILD_SHARED_LIBS says.
set(shared OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(shared ${BUILD_SHARED_LIBS})
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endif()
option(MINESWEEPER_SHARED "Build a shared library" ${shared})
option(MINESWEEPER_INSTALL "Install the library, its header and its package" ON)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
if(MINESWEEPER_SHARED)
  add_library(minesweeper_engine SHARED ${sources})
else()
  add_library(minesweeper_engine STATIC ${sources})
endif()
add_library(minesweeper::minesweeper ALIAS minesweeper_engine)
target_include_directories(minesweeper_engine PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
if(NOT MSVC)
  target_compile_options(minesweeper_engine PRIVATE -ffp-contract=off)
endif()
set_target_properties(minesweeper_engine PROPERTIES
  OUTPUT_NAME minesweeper
  EXPORT_NAME minesweeper
  DEFINE_SYMBOL MS_EXPORT
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} # structs grow between releases
  C_STANDARD 11
  C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON)

if(MINESWEEPER_INSTALL)
  include(GNUInstallDirs)
  include(CMakePackageConfigHelpers)
  set(package ${CMAKE_INSTALL_LIBDIR}/cmake/minesweeper)
  write_basic_package_version_file(minesweeper-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS minesweeper_engine EXPORT minesweeper-config
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(FILES include/minesweeper.h TYPE INCLUDE)
  install(EXPORT minesweeper-config NAMESPACE minesweeper:: DESTINATION ${package})
  install(FILES ${PROJECT_BINARY_DIR}/minesweeper-config-version.cmake DESTINATION ${package})
endif()

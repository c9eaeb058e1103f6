# A game that is itself called minesweeper, and exports a library which needs the engine.
cmake_minimum_required(VERSION 3.18)
project(game LANGUAGES C)

if(ENGINE_SOURCE)
  include(FetchContent)
  FetchContent_Declare(engine SOURCE_DIR "${ENGINE_SOURCE}" SOURCE_SUBDIR csrc)
  FetchContent_MakeAvailable(engine)
else()
  find_package(minesweeper 0.2 CONFIG REQUIRED)
endif()

add_library(rules STATIC ../known_answers.c)
target_link_libraries(rules PUBLIC minesweeper::minesweeper)
install(TARGETS rules EXPORT game)
install(EXPORT game DESTINATION lib/cmake/game)

add_executable(minesweeper ../known_answers.c)
target_link_libraries(minesweeper PRIVATE minesweeper::minesweeper)

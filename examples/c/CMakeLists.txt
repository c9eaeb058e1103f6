cmake_minimum_required(VERSION 3.16)
project(play LANGUAGES C)

set(MINESWEEPER_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../csrc" CACHE PATH "The engine's sources")
add_subdirectory("${MINESWEEPER_DIR}" minesweeper)

add_executable(play play.c)
target_link_libraries(play PRIVATE minesweeper::minesweeper)

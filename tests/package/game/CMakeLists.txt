# A stranger's project, in C alone. It takes Scoria as the manual says to: the block named by RECIPE.
cmake_minimum_required(VERSION 3.25)
project(game C)
add_executable(game ${EXAMPLE})
include(${RECIPE})

# cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(Tortuosity LANGUAGES C)

find_package(Meander REQUIRED)
add_executable(tortuosity tortuosity.c)
target_link_libraries(tortuosity PRIVATE Meander::meander)

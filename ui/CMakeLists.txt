find_package(Qt6 6.8 REQUIRED COMPONENTS Core Gui Widgets OpenGLWidgets Svg GLOBAL)

add_subdirectory(render)
add_subdirectory(document)
add_subdirectory(panels)
add_subdirectory(tour)

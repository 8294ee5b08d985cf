add_subdirectory(bench)
add_subdirectory(bot)
add_subdirectory(lab)

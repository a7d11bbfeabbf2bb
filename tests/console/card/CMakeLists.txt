vaquita_add_tests(card SOURCES sd_card.cpp sd_gecko.cpp LIBRARIES vaquita_rig)

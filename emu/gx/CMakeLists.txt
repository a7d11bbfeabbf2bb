vaquita_add_layer(gx SEES base PUBLIC_FOLDERS registers)

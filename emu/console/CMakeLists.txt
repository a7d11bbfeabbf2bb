vaquita_add_layer(console SEES analysis)

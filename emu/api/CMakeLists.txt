vaquita_add_layer(api SEES stream)

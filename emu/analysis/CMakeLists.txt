vaquita_add_layer(analysis SEES stream)

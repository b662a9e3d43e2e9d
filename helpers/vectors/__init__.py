"""Tables of word vectors: searching them, loading pretrained ones, exporting them."""

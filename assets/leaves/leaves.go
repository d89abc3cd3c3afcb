// Package leaves holds the picture that the ready-made generators cut their leaf cards out of.
package leaves

import _ "embed"

//go:generate go run ./paint leaves.png

// Path names the picture in any world, which needs no file for it.
const Path = "atelier/leaves.png"

// PNG has four grey sprays: lobed leaves and small ones above, needles and blossom below.
//
//go:embed leaves.png
var PNG []byte

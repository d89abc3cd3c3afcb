package loader

import "github.com/atelier/atelier/assets/product"

// SetProducts replaces what the world's generators and texture scripts have made.
func (l *Library) SetProducts(set product.Set) {
	l.products.Store(&set)
	l.SetTextures(set)
}

// Products returns what SetProducts was last given. A nil library has none.
func (l *Library) Products() product.Set {
	if l == nil || l.products.Load() == nil {
		return nil
	}
	return *l.products.Load()
}

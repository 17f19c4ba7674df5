"""What a character carries, and where more of it comes from."""

from django.urls import include, path

from sheets.views.gear import inventory, shop

_OF_A_CHARACTER = [
    path("", inventory.inventory, name="gear"),
    path("piece/", inventory.piece, name="gear_panel"),
    path("add/", inventory.add, name="find_panel"),
    path("bux/", inventory.bux, name="bux_panel"),
    path("shop/", shop.shop, name="shop"),
    path("shop/item/", shop.ware, name="ware_panel"),
    path("forge/", shop.forge, name="forge"),
    path("forge/price/", shop.price, name="forge_price"),
]
urlpatterns = [path("characters/<uuid:character_id>/gear/", include(_OF_A_CHARACTER))]

"""A GM's own monsters, items, skills and classes."""

from django.urls import include, path

from sheets.views.homebrew import editor, files, shelf

_OF_A_CAMPAIGN = [
    path("", shelf.index, name="homebrew"),
    path("remove/<kind>/<slug>/", shelf.remove, name="homebrew_remove"),
    path("restore/<kind>/<slug>/", shelf.restore, name="homebrew_restore"),
    path("new/<key>/", editor.new, name="homebrew_new"),
    path("edit/<kind>/<slug>/", editor.edit, name="homebrew_edit"),
    path("copy/<kind>/<slug>/", editor.copy, name="homebrew_copy"),
    path("preview/<key>/", editor.preview, name="homebrew_preview"),
    path("save/<key>/", editor.save, name="homebrew_save"),
    path("import/", files.choose, name="homebrew_import"),
    path("import/check/", files.check, name="homebrew_check"),
    path("import/take/", files.take, name="homebrew_take"),
    path("export/<name>", files.export, name="homebrew_export"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/homebrew/", include(_OF_A_CAMPAIGN)),
    path("homebrew/row/<key>/", editor.row, name="homebrew_row"),
]

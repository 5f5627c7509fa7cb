"""What any program needs: deadlines, files, folders and safe text. It knows no game."""

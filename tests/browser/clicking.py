def click(control):
    """Waits for the page's scripts, since a button is drawn before they have run."""
    control.wait_for(state="attached")
    control.page.wait_for_load_state()
    control.click()

import re

from playwright.sync_api import expect

from scorekeeper.web.errors import MAX_UPLOAD_BYTES


def test_a_browser_that_sends_a_huge_form_shows_the_limit(player):
    player.open("/new/plain")
    player.page.locator("main form").first.evaluate("""(form) => {
      const padding = { type: "hidden", name: "padding", value: "x".repeat(15_000_000) };
      form.append(Object.assign(document.createElement("input"), padding));
      form.submit();
    }""")
    expect(player.page.get_by_text("The limit is 64 kB for a form")).to_be_visible()


def test_a_file_over_the_limit_is_refused_beside_its_field_and_not_sent(player, tmp_path):
    (file := tmp_path / "film.json").write_bytes(bytes(MAX_UPLOAD_BYTES + 1))
    player.open("/data")
    page, posts = player.page, []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    field = page.get_by_label("Spreadsheets or session files")
    field.set_input_files(file)
    page.get_by_role("button", name="Import the file").click()
    expect(field).to_have_accessible_description(re.compile("larger than 20 MB"))

    file.write_bytes(bytes(MAX_UPLOAD_BYTES))
    field.set_input_files([])
    field.set_input_files(file)
    expect(page.get_by_role("alert")).to_have_count(0)
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        page.get_by_role("button", name="Import the file").click()
    assert (answer.value.status != 413, len(posts)) == (True, 1)


def test_a_browser_without_scripts_that_is_still_sending_shows_the_refusal(new_player, tmp_path):
    (file := tmp_path / "film.json").write_bytes(bytes(40_000_000))
    player = new_player(java_script_enabled=False)
    player.open("/data")
    player.page.get_by_label("Spreadsheets or session files").set_input_files(file)
    player.page.get_by_role("button", name="Import the file").click()
    expect(player.page.get_by_text("Request Entity Too Large")).to_be_visible()

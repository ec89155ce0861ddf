// The app's address. This file is in static/<version>/pocket/.
export const scope = new URL("../../../", import.meta.url).href;
